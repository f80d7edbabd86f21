/** The only module that loads the generated binding. */
import { createRequire } from 'node:module';
import type * as Native from '../../native/binding.cjs';

export type { Native };

export const native: typeof Native = createRequire(import.meta.url)('../../native/binding.cjs');
