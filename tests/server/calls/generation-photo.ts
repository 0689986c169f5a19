// The owner's model is a 3D file, so it has no photo to show.
export default { getPhotoView: ({ uuid }) => ({ query: { modelId: uuid, size: 'large' }, status: 409 }) };
