const KINDS = ['tool', 'mineral', 'dance', 'language', 'bird', 'game', 'dish'];
const PLACES = ['Peru', 'Norway', 'Kenya', 'Nepal', 'Chile'];
const LATER = [
  'Many people saw NAME during the winter.',
  'Prices rose sharply after the war, and NAME became rare.',
  'Museums rarely show NAME to their visitors.',
];

/** A made-up word for each number. */
export const nameOf = (number) =>
  `Z${[...String(number + 100)].map((digit) => `${'bdfgklmnpr'[digit]}${'aeiou'[digit % 5]}`).join('')}`;

/** Articles of one mould, from which a model can learn in a moment. */
export const articles = (count) =>
  Array.from({ length: count }, (_, index) => {
    const title = nameOf(index);
    const later = [0, 1].map((step) => LATER[(index + step) % 3].replace('NAME', title));
    return { title, text: `${title} is a ${KINDS[index % 7]} from ${PLACES[index % 5]}. ${later.join(' ')}` };
  });
