import sharp from 'sharp';

export const ROOM_INKS = { floor: [150, 105, 70], border: [30, 50, 110], field: [190, 60, 50] };
/** The rug's, as shares of the photo. */
export const ROOM_CORNERS = [
  [0.3, 0.35],
  [0.7, 0.35],
  [0.85, 0.9],
  [0.15, 0.9],
];

/** A bordered rug on floorboards, below a wall, as a sharp image of 600 by 450 pixels. */
export function roomPhoto() {
  const boards = Array.from(
    { length: 10 },
    (_, at) => `<rect x="${at / 10}" y=".2" width=".05" height="1" fill="rgb(125,85,55)"/>`,
  );
  return sharp(
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="600" height="450" viewBox="0 0 1 1" preserveAspectRatio="none">
      <rect width="1" height="1" fill="rgb(${ROOM_INKS.floor})"/>${boards.join('')}
      <rect width="1" height=".2" fill="#e4e0d6"/>
      <polygon points="${ROOM_CORNERS.join(' ')}" fill="rgb(${ROOM_INKS.border})"/>
      <polygon points=".335,.38 .665,.38 .76,.82 .24,.82" fill="rgb(${ROOM_INKS.field})"/></svg>`),
  );
}
