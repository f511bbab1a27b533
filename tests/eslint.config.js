// For all the JavaScript in the project. Patterns count from the project's root.
import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import globals from 'globals';

export default [
  js.configs.recommended,
  stylistic.configs.customize({ semi: true, braceStyle: '1tbs', arrowParens: true }),
  {
    rules: {
      'eqeqeq': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      '@stylistic/max-len': ['error', { code: 100, ignoreRegExpLiterals: true }],
    },
  },
  {
    files: ['src/**', 'api/**', 'tests/browser/**', 'tests/wasm/**'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['src/editor/**'],
    rules: {
      'complexity': ['error', 12],
      'max-lines-per-function': ['error', { max: 60, skipBlankLines: true, skipComments: true }],
    },
  },
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
];
