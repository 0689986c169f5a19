export default {
  getPluginSettings: () => ({}),
  changePluginSetting: () => ({ body: { key: 'care-label.policy', changes: { required: true } }, status: 404 }),
};
