import { promisify } from 'node:util';
import MailComposer from 'nodemailer/lib/mail-composer';
import SMTPConnection, { type SMTPConnectionCustomAuthHandler } from 'nodemailer/lib/smtp-connection';
import SMTPTransport, { type SMTPTransportOptions } from 'nodemailer/lib/smtp-transport';

const PROBE = 'ENVELOPE';

function envelopeCommands(sender: string, recipient: string | undefined): string[] {
  // The composer takes the address out of "Name <address>", and encodes it as it would for a real mail.
  const to = recipient && { name: '', address: recipient };
  const envelope = new MailComposer({ from: sender, to }).compile().getEnvelope();
  return [`MAIL FROM:<${envelope.from}>`, ...envelope.to.map((address) => `RCPT TO:<${address}>`)];
}

/**
 * Offers the relay a mail's envelope, and leaves before the mail. Rejects with the relay's refusal.
 * nodemailer's `verify()` stops before the sender, and Postfix refuses a sender only once it has a recipient.
 */
export async function probeRelay(given: SMTPTransportOptions, sender: string, recipient?: string): Promise<void> {
  const { options, auth } = new SMTPTransport(given);
  const offerEnvelope: SMTPConnectionCustomAuthHandler = async ({ sendCommand }) => {
    for (const command of envelopeCommands(sender, recipient)) {
      const { response } = await sendCommand(command);
      if (!response.startsWith('2')) throw new Error('The relay refused the sender or the recipient');
    }
  };
  // A custom login is nodemailer's only public way to send a command.
  const connection = new SMTPConnection({ ...options, customAuth: { [PROBE]: offerEnvelope } });
  const login = promisify(connection.login.bind(connection));

  async function converse(): Promise<void> {
    await promisify(connection.connect.bind(connection))();
    if (auth && connection.allowsAuth) await login(auth);
    await login({ method: PROBE });
  }

  try {
    await new Promise((resolve, reject) => {
      connection.on('error', reject);
      connection.on('end', () => reject(new Error('The relay closed the connection')));
      converse().then(resolve, reject);
    });
    connection.quit();
  } catch (error) {
    connection.close();
    throw error;
  }
}
