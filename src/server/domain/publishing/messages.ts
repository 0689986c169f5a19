import { defineMessages } from '../../../contracts/define-messages';

export const publishMessages = defineMessages('publish', {
  noUsdz: 'The USDZ could not be made: {{cause}}',
  pluginOff:
    "Publishing would lose this model's {{kinds, list}} edits, because their plugin is off. Add it to plugins.json again.",
  pluginNotLoaded: "This model's {{kind}} edits would be lost, because their plugin did not load.",
  unknownSource: 'Variant {{index}} names a model that was not uploaded',
  converting: 'The model is being converted. Try again when that is done.',
  modelDeleted: 'The model was deleted while it was being published',
  releaseGone: 'That release is no longer kept',
  buildGone: 'That release or build is no longer kept',
  releaseDamaged: 'A file of that release is damaged on the server. Choose another release.',
  tooManyReviewLinks: 'A model may have {{limit, number}} review links at most. Revoke one first.',
  superseded: 'It was not published, because someone unpublished it or rolled it back afterwards.',
  publishedSince: 'It stays live, because someone published it afterwards.',
  inDoubt: 'Plinth is not sure that this model is right. Open it, look at it, and publish it there.',
  unitGuessed:
    'Its file has no unit, so its size of {{size, sides}} is a guess. Open it to check the size, or push it with --unit.',
  incomplete:
    'Files that it needs are missing: {{names}}. Add them and push again, or open it and publish it as it is.',
  upGuessed: 'Its file does not say which way is up. Open it to check that, or push it with --up.',
  unitOverruled:
    'Its file states another unit than it was given, which makes it {{size, sides}}. Push it without --unit, or open it and publish it as it is.',
  upOverruled:
    'Its file states another up axis than it was given. Push it without --up, or open it and publish it as it is.',
  unlikelySize: '{{size, sides}} is unlikely for a product. Open it to check the size.',
  unprepared:
    'The live model was split or flipped in the editor, and the new file is not. Open it, do that again, and publish it there.',
  allHeldBack: 'These variants are held back or no longer sold, so there is nothing to publish.',
  blocked: 'It cannot be published yet. {{causes, sentences}}',
  ruleFailed: 'It fails the check “{{rule}}”: {{cause, sentence}} {{remedy}}',
  ruleFailedIn: 'It fails the check “{{rule}}” in {{variants, list}}: {{cause, sentence}} {{remedy}}',
  variant: 'variant {{index}}',
  rulesOff:
    'Nothing can be published, because the checks of the plugin {{plugins, list}} did not load. Ask whoever runs Plinth to repair it, or to take it out of plugins.json.',
  settingChanged: 'A company setting that is checked before publishing has changed meanwhile. Publish it again.',
});
