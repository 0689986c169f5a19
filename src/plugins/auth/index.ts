import { KeyRegular, ShieldCheckmarkRegular, SignOutRegular } from '@fluentui/react-icons';
import { CALLBACK } from '../../contracts/access';
import { SESSION, wantedPage } from '../../services';
import { SIGN_IN } from '../../workbench/kit';
import { defineEssentialPlugin } from '../../workbench/kit/plugin-switches';
import { accountDialog } from './account-dialog';
import { confirm, renewLink, resend, signIn, signOut, signOutEverywhere, signUp } from './actions';
import { changePassword, join, recover, sendCode, setPassword, showPasswordDialog } from './password-actions';
import {
  CHECK_MAIL,
  ENTER_CODE,
  ENTER_EMAIL,
  invitationInAddress,
  joinPath,
  REGISTER,
  RESET_SUCCESS,
  SET_PASSWORD,
} from './paths';
import { continueWith, finishProviderSignIn } from './provider-actions';
import { roleNotice } from './role-notice';
import { answerCode, showTwoStep, startTwoStep, turnOffTwoStep, turnOnTwoStep } from './two-step';
import { userGuard } from './user-guard';

export default defineEssentialPlugin({
  id: 'auth',
  services: [userGuard, roleNotice, accountDialog],
  commands: [
    signIn,
    signUp,
    confirm,
    resend,
    renewLink,
    signOut,
    signOutEverywhere,
    continueWith,
    finishProviderSignIn,
    sendCode,
    recover,
    setPassword,
    join,
    showPasswordDialog,
    changePassword,
    showTwoStep,
    startTwoStep,
    turnOnTwoStep,
    turnOffTwoStep,
    answerCode,
  ],
  routes: [
    { path: SIGN_IN, access: 'guest', title: 'auth.signIn', page: () => import('./SignIn') },
    { path: REGISTER, access: 'guest', title: 'auth.signUp', page: () => import('./Register') },
    { path: CHECK_MAIL, access: 'guest', title: 'auth.confirm', page: () => import('./CheckMail') },
    { path: '/confirm-user/:username/:code', access: 'public', title: 'auth.confirm', page: () => import('./Confirm') },
    { path: CALLBACK, access: 'guest', title: 'auth.callback', page: () => import('./Callback') },
    { path: '/logout', access: 'public', title: 'auth.signOut', page: () => import('./SignOut') },
    { path: ENTER_EMAIL, access: 'guest', title: 'auth.recovery', page: () => import('./EnterEmail') },
    { path: ENTER_CODE, access: 'guest', title: 'auth.recovery', page: () => import('./EnterCode') },
    { path: RESET_SUCCESS, access: 'public', title: 'auth.passwordSet', page: () => import('./ResetSuccess') },
    {
      path: SET_PASSWORD,
      access: 'public',
      title: 'auth.setPassword',
      page: () => import('./SetPassword'),
      enter(_, get) {
        const token = invitationInAddress();
        if (!token) return undefined;
        if (get(SESSION).user) return joinPath(token);
        // However they come to sign in from here, the invitation is next.
        wantedPage.set(joinPath(token));
        return undefined;
      },
    },
    { path: '/join/:token', access: [], title: 'auth.invitation', page: () => import('./Join') },
  ],
  widgets: [{ place: 'overlay', load: () => import('./Dialogs') }],
  buttons: [
    { place: 'account', command: showPasswordDialog, icon: KeyRegular, order: 80 },
    { place: 'account', command: showTwoStep, icon: ShieldCheckmarkRegular, order: 85 },
    { place: 'profile', command: showPasswordDialog, icon: KeyRegular, order: 10 },
    { place: 'profile', command: showTwoStep, icon: ShieldCheckmarkRegular, order: 15 },
    { place: 'profile', command: signOutEverywhere, icon: SignOutRegular, order: 20 },
    { place: 'side', command: signOut, icon: SignOutRegular, order: 90 },
    { place: 'account', command: signOut, icon: SignOutRegular, order: 90 },
  ],
});
