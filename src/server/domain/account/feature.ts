import { defineFeature } from '../../platform/feature';
import { serveSubdomains } from '../companies/subdomain';
import { companyRoutes } from './company-routes';
import { dataRoutes, exportDownload, sweepExportLinks } from './data-routes';
import { sweepDeletedCompanies } from './delete-company';
import { invitationRoutes } from './invitation-routes';
import { pluginSettingRoutes } from './plugin-setting-routes';
import { accountRoutes } from './routes';
import { teamRoutes } from './team-routes';

export default defineFeature({
  endpoints: [accountRoutes, companyRoutes, teamRoutes, invitationRoutes, dataRoutes, pluginSettingRoutes],
  routes: [serveSubdomains, exportDownload],
  sweeps: [sweepExportLinks, sweepDeletedCompanies],
});
