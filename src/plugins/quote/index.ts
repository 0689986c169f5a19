import { PeopleTeamRegular } from '@fluentui/react-icons';
import { definePlugin } from '../../core';
import { send } from './actions';

const QUOTE_PATH = '/quote';

export default definePlugin({
  id: 'quote',
  commands: [send],
  panels: [{ id: 'quote', dock: 'main', load: () => import('./Panel') }],
  routes: [{ path: QUOTE_PATH, access: 'public', panel: 'quote', visitorPage: () => import('./VisitorPage') }],
  places: [{ title: 'quote.place', path: QUOTE_PATH, icon: PeopleTeamRegular, order: 12, unlisted: true }],
});
