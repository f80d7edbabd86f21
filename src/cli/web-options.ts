/** The options of a search of the web. */
import { type Command, InvalidArgumentError } from 'commander';
import type { LexmineError, ProviderName, WebOptions } from '../index.js';
import { PROVIDER_NAMES } from '../web/types.js';
import { type CommonFlags, parseCount, wrongCall } from './options.js';
import { tell } from './run.js';

/** What `withWebOptions` parses. */
export interface WebFlags extends CommonFlags {
  readonly web?: ProviderName | true;
  readonly webUrl?: string;
  readonly pages?: number;
}

function parseProvider(value: string): ProviderName {
  const provider = PROVIDER_NAMES.find((name) => name === value.toLowerCase());
  if (provider) return provider;
  throw new InvalidArgumentError(`Give one of ${PROVIDER_NAMES.join(', ')}, or put --web after the seeds.`);
}

export function withWebOptions(command: Command): Command {
  return command
    .option(
      '--web [provider]',
      `search the web for the seeds: ${PROVIDER_NAMES.join(', ')} (default: the first)`,
      parseProvider,
    )
    .option('--web-url <url>', "the provider's base URL, such as that of your SearXNG")
    .option('--pages <n>', 'how many web pages to read (default: 50)', parseCount);
}

/** What `searchWeb` takes beside the options that `run` gives, or nothing without `--web`. */
export function webOptions({ web, webUrl, pages }: WebFlags): WebOptions | undefined {
  if (web === undefined) {
    if (webUrl === undefined && pages === undefined) return undefined;
    wrongCall('--web-url and --pages belong to a search; add --web');
  }
  const onDeadPage = (problem: LexmineError): void => tell(`passed over ${problem.message}`);
  return { provider: web === true ? undefined : web, baseUrl: webUrl, pages, onDeadPage };
}
