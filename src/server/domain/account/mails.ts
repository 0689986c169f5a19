import type { Role } from '../../../contracts/access';
import { namesOf, type Format } from '../../../contracts/formats';
import type { Language } from '../../../contracts/language';
import type { Subject } from '../../platform/identity/identity';
import type { Mail } from '../../platform/mail/mail';
import { translations } from '../../platform/translate';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';

const inLanguage = translations({ en, tr, ar });

const GUIDE_STEPS = ['upload', 'tune', 'publish', 'share'];

export function guideMail(
  { email, name }: Subject,
  publicUrl: string,
  formats: readonly Format[],
  language: Language,
): Mail {
  const t = inLanguage(language);
  return {
    to: email,
    language,
    subject: t('guide.subject'),
    paragraphs: [
      t('hello', { name: name || email }),
      t('guide.text'),
      ...GUIDE_STEPS.map((step) => t(`guide.${step}`, { formats: namesOf(formats) })),
    ],
    link: { label: t('guide.link'), url: `${publicUrl}/manual` },
  };
}

export function setUpMail({ email, name }: Subject, language: Language): Mail {
  const t = inLanguage(language);
  return {
    to: email,
    language,
    subject: t('setUp.subject'),
    paragraphs: [t('hello', { name: name || email }), t('setUp.text')],
  };
}

interface InvitationMail {
  invitee: { email: string; fullName: string; role: Role };
  inviter: Subject;
  company: string;
  link: string;
}

export function invitationMail({ invitee, inviter, company, link }: InvitationMail, language: Language): Mail {
  const t = inLanguage(language);
  const names = { company, inviter: inviter.name || inviter.email };
  return {
    to: invitee.email,
    replyTo: inviter.email,
    language,
    subject: t('invitation.subject', names),
    paragraphs: [
      t('hello', { name: invitee.fullName }),
      `${t('invitation.text', names)} ${t(`invitation.${invitee.role}`)}`,
      t('invitation.expiry'),
    ],
    link: { label: t('invitation.link'), url: link },
  };
}
