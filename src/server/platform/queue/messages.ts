import { defineMessages } from '../../../contracts/define-messages';

export const jobMessages = defineMessages('job', {
  notFound: 'There is no such job',
  internal: 'Something went wrong on the server. Its log has the cause.',
  unreadable: "The server could not use one of this model's stored files. Its log has the cause.",
  away: 'The file store could not be reached for a day.',
  full: "The server's disk has been full for a day.",
  interrupted: 'The server stopped {{times}} times during this job.',
  outOfMemory:
    'The conversion was stopped because it needed more than {{megabytes}} MB of memory. Try a lighter model.',
  crashed: 'The converter stopped ({{exit}}). The model may need more memory than the server has.',
  stopped: 'The conversion was stopped.',
  tooSlow: 'The conversion was stopped after {{seconds}} seconds. Try a lighter model.',
  taskTooSlow: 'Stopped after {{seconds}} seconds',
  taskInterrupted: 'The server stopped during this task.',
  taskLost: 'The task was cancelled, or another process took it',
});
