import { config } from 'zod';

// The page's security policy forbids eval, and reports even zod's test for it. This must run before any schema is made.
config({ jitless: true });
