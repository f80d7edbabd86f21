export type { FetchOptions, ProviderName, WebOptions } from './types.js';
