// zod's issues as messages.
import { z } from 'zod';
import { plainMessage, type Message } from './message';
import { joined, validationMessages as messages } from './messages';

/** `detail` is the message that its check names. A `standard` issue's check names no text at all. */
export type Issue = z.core.$ZodIssue & { detail?: Message; standard?: { missing: boolean } };

// zod asks this only when a check has no text of its own. It copies an issue's fields afterwards, so the mark stays.
z.config({ customError: (issue) => void Object.assign(issue, { standard: { missing: issue.input === undefined } }) });

/** An input can have a million faults. */
export const MAX_ISSUES = 100;

/** The options of a zod check that fails with one of our messages: `z.string().regex(/…/, explain(messages.oneLine))`. */
export function explain(message: () => Message): { error(issue: object): string } {
  let detail: Message | undefined;
  return { error: (issue) => Object.assign(issue, { detail: (detail ??= message()) }).detail.message };
}

function messageFor(issue: Issue): Message {
  switch (issue.code) {
    case 'invalid_type':
      return issue.standard?.missing ? messages.required() : messages.type({ expected: issue.expected });
    case 'invalid_format':
      return messages.format({ format: (issue.format === 'regex' && issue.pattern) || issue.format });
    case 'invalid_value':
      return messages.oneOf({ options: issue.values.map(String).join(', ') });
    case 'unrecognized_keys':
      return messages.unknownKeys({ keys: issue.keys.join(', ') });
    case 'too_small': {
      const limit = Number(issue.minimum);
      if (limit === 1 && ['string', 'array'].includes(issue.origin)) return messages.empty();
      if (issue.origin === 'string') return messages.tooShort({ limit });
      if (issue.origin === 'array') return messages.tooFew({ limit });
      return issue.inclusive ? messages.atLeast({ limit }) : messages.above({ limit });
    }
    case 'too_big': {
      const limit = Number(issue.maximum);
      if (issue.origin === 'string') return messages.tooLong({ limit });
      if (issue.origin === 'array') return messages.tooMany({ limit });
      return issue.inclusive ? messages.atMost({ limit }) : messages.below({ limit });
    }
    default:
      return messages.invalid();
  }
}

/** What is wrong with a value. A bare text, as an outside plugin's schema may have, stays as it is. */
export function issueMessage(issue: Issue): Message {
  return issue.detail ?? (issue.standard ? messageFor(issue) : plainMessage(issue.message));
}

/** One line that names each wrong field. `whole` names the input, for an issue that is about no field of it. */
export function describeIssues(issues: readonly Issue[], whole?: string): Message {
  const faults = issues.slice(0, MAX_ISSUES).map((issue) => {
    const subject = issue.path.join('.') || whole;
    return subject ? joined.about({ subject, cause: issueMessage(issue) }) : issueMessage(issue);
  });
  const rest = issues.length - faults.length;
  return messages.fields({ faults: rest ? [...faults, messages.more({ rest })] : faults });
}
