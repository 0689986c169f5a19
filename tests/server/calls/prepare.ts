export default {
  prepareSource: () => ({ body: { from: 'first', steps: [{ action: 'flip', part: 0 }] } }),
};
