export type { FetchOptions, ProviderName, WebOptions } from './types.js';
export { PROVIDER_NAMES } from './types.js';
