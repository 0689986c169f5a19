import { SignOutRegular } from '@fluentui/react-icons';
import { definePlugin } from '../../core';
import { SIGN_IN } from '../../workbench/kit';
import { confirm, resend, signIn, signOut, signUp } from './actions';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';
import { userGuard } from './user-guard';

export default definePlugin({
  id: 'auth',
  strings: { en, tr, ar },
  services: [userGuard],
  commands: [signIn, signUp, confirm, resend, signOut],
  routes: [
    { path: SIGN_IN, access: 'guest', title: 'auth.signIn', page: () => import('./SignIn') },
    { path: '/register', access: 'guest', title: 'auth.signUp', page: () => import('./Register') },
    { path: '/confirm-registration', access: 'guest', title: 'auth.confirm', page: () => import('./CheckMail') },
    { path: '/confirm-user/:username/:code', access: 'public', title: 'auth.confirm', page: () => import('./Confirm') },
    { path: '/logout', access: 'public', title: 'auth.signOut', page: () => import('./SignOut') },
  ],
  buttons: [
    { place: 'side', command: signOut, icon: SignOutRegular, order: 90 },
    { place: 'account', command: signOut, icon: SignOutRegular, order: 90 },
  ],
});
