export const withLineFeeds = (text: string): string => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text);

export function countLineFeeds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Counts lines up to offsets that never decrease. */
export function lineCounter(text: string, firstLine: number): (offset: number) => number {
  let [line, counted] = [firstLine, 0];
  return (offset) => {
    line += countLineFeeds(text.slice(counted, offset));
    counted = Math.max(counted, offset);
    return line;
  };
}
