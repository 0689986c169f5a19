// Each gives the translation key of what is wrong with a value.
import { z } from 'zod';
import { MIN_NEW_PASSWORD_LENGTH } from '../../contracts/access';

const MIN_PASSWORD_LENGTH = 4;

export function checkEmail(email: string): string | undefined {
  if (!email.trim()) return 'auth.email.required';
  return z.email().safeParse(email.trim()).success ? undefined : 'auth.email.invalid';
}

export function checkPassword(password: string): string | undefined {
  if (!password) return 'auth.password.required';
  return password.length < MIN_PASSWORD_LENGTH ? 'auth.password.short' : undefined;
}

export function checkNewPassword(password: string): string | undefined {
  if (!password) return 'auth.password.required';
  return password.length < MIN_NEW_PASSWORD_LENGTH ? 'auth.password.shortNew' : undefined;
}

export const checkName = (name: string): string | undefined => (name.trim() ? undefined : 'auth.name.required');
