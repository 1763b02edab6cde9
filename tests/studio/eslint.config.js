import { load } from './packages.js';

const globals = load('globals');

export default [
  load('@eslint/js').configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      'no-shadow': 'error',
      'no-eval': 'error',
      'max-len': ['error', { code: 120, ignorePattern: "^  \\w+: 'M" }],
      // File names and captions stay text.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
    },
  },
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
];
