import { InvalidArgumentError, Option } from 'commander';

/** `--scale`, for both benchmarks. */
export function scaleOption(): Option {
  return new Option('--scale <factor>', 'multiply the size of every input').default(1).argParser((value) => {
    if (Number(value) > 0) return Number(value);
    throw new InvalidArgumentError('Give a number above 0.');
  });
}
