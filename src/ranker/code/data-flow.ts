import { anyOf } from '../families/family';
import { HANDLER, OTHER_INPUT, REQUEST_DATA, SANITIZED } from './inputs';
import { lineAt, lineOf, type SourceFile } from './source-file';
import { restOfStatement, type Span } from './statements';

/** From harmless to dangerous. */
const ORIGINS = ['constant', 'unknown', 'parameter', 'input', 'request'] as const;
export type Origin = (typeof ORIGINS)[number];

/** Where an expression's value comes from, as far as its own file shows. */
export interface Flow {
  origin: Origin;
  /** Where the value enters. */
  originLine?: number;
  /** Where it is spliced into a string or path. */
  builtLine?: number;
  /** The function whose parameter it is. */
  parameterOf?: string;
  /** The value is a list that holds the data. */
  isList?: boolean;
}

const SPLICING = anyOf(
  /"\s*[+%]|\+\s*[a-z]?"|"\s*\.\s*\$|[\w\])]\s*\.\s*"|\w \+ [&\w]|\$\w+ \. \$|\w \/ \w|" << \w/,
  /\b(?:[fF]ormat(?:ted)?!?|v?[sS]n?printf|[cC]oncat|strn?cat|[jJ]oin|Combine|resolve|[aA]ppend|push_str)\(/,
);
/** Not a member, a call, a named argument, a type or a string's prefix. */
const VARIABLE = /(?<![\w$]|[^ ]\.|->|::)(?:\$\w+|[a-z_]\w*\b(?!\s*(?:\(|!\(|=[^=]|::)|"))/g;
const NOT_VARIABLES = new Set(
  `new await return const let var val final mut as in if else for of not and or is null nil true false undefined echo
  string char int byte auto using try with async function typeof sizeof ctx err os path fmt filepath strings http std
  __dirname __file__`.split(/\s+/),
);
/** Parameters that carry a connection or an object's own state, not data. */
const HANDLES = /^(?:self|this|cls|db|conn|connection|cursor|res|w)$/;
const LIST = /^\s*(?:\[|listOf\(|array(?:Of)?\(|new String\[)(?![^]*\.join\()/;
const APPENDING = /^\s*(?:[+.]=|<<)|^\.(?:[aA]ppend\w*|push\w*|WriteString|add)(?=\()/;
const WRITING_CALL = /\b(?:sn?printf|strn?c(?:at|py))\(\s*$/;
const READING_CALL = /\b(?:fgets|gets|scanf|recv|read|getline|Decode|\w*Bind\w*)\([^()]*$/;
const ASSIGNMENT = /^[\w\s,$}\])]{0,80}(?::[^=]{1,60})?:?=(?![=>])|^[\w\s,]{0,40} (?:in|of|:) /;
const NUMBER_PARAMETER = /\b(?=(?:int|long|Long|Integer|Guid) \$?(\w+)|(\w+):? (?:[iI]nt\d*|Long|[iu]\d+|number)\b)/g;
const LOOK_BACK_LINES = 80;
const MOST_PARAMETER_LINES = 6;
const MOST_VARIABLES = 12;

/** Follows the expression's variables back through their assignments. */
export function traceFlow(file: SourceFile, { start, end }: Span, followed = new Set<string>()): Flow {
  const text = file.bare.slice(start, end).replace(SANITIZED, (safe) => '0'.padEnd(safe.length));
  const line = lineAt(file, start + Math.max(0, text.search(/\S/)));
  let flow: Flow = { origin: 'constant' };
  if (REQUEST_DATA.test(text)) flow = { origin: 'request', originLine: line };
  else if (OTHER_INPUT.test(text)) flow = { origin: 'input', originLine: line };
  for (const name of text.match(VARIABLE) ?? []) {
    const key = `${name} ${line}`;
    if (followed.has(key) || followed.size >= MOST_VARIABLES || isModuleOrKeyword(name, text)) continue;
    followed.add(key);
    // Kotlin and shell strings put a dollar before a plain name.
    flow = worseOf(flow, traceVariable(file, name.replace('$', ''), line, followed));
  }
  if (LIST.test(text)) return { ...flow, isList: true };
  const splice = flow.origin === 'constant' ? -1 : spliceIn(text);
  const isList = flow.isList === true && /^\s*[$\w]+\s*$/.test(text);
  return { ...(splice >= 0 && { builtLine: lineAt(file, start + splice) }), ...flow, isList };
}

/** Two of the names are common variables too. */
function isModuleOrKeyword(name: string, expression: string): boolean {
  if (name === 'in') return !/\bin\./.test(expression);
  return name === 'path' ? /\bpath\.(?:join|resolve|normalize)/.test(expression) : NOT_VARIABLES.has(name);
}

/** The offset at which an expression puts strings together, or -1. */
function spliceIn(expression: string): number {
  for (const { 0: contents, index } of expression.matchAll(/"[^"]*"/g)) {
    const interpolation = contents.search(/[{$][^0\s]/);
    if (interpolation >= 0) return index + interpolation;
  }
  return expression.search(SPLICING);
}

function traceVariable(file: SourceFile, name: string, usedAt: number, followed: Set<string>): Flow {
  let appended: Flow = { origin: 'constant' };
  for (let line = usedAt; line >= Math.max(0, usedAt - LOOK_BACK_LINES); line--) {
    const text = lineOf(file, 'bare', line);
    const at = wordIndex(text, name);
    if (at < 0) continue;
    const [before, after] = [text.slice(0, at), text.slice(at + name.length)];
    const traceRest = (skipped: string): Flow =>
      traceFlow(
        file,
        restOfStatement(file, (file.lineStarts[line] ?? 0) + at + name.length + skipped.length),
        followed,
      );

    const header = headerAbove(file, line);
    const isBeforeUse = line < usedAt || /\)[^()]*[{=]/.test(after);
    if (header !== undefined && isBeforeUse && (line > header || /[(|]/.test(before))) {
      return worseOf(appended, parameterFlow(file, header, line, name));
    }
    if (line === usedAt) continue;
    if (READING_CALL.test(before)) {
      return worseOf(appended, { origin: REQUEST_DATA.test(text) ? 'request' : 'input', originLine: line });
    }
    const appending = WRITING_CALL.test(before) ? '' : APPENDING.exec(after)?.[0];
    if (appending !== undefined) {
      const flow = traceRest(appending);
      if (flow.origin !== 'constant') appended = worseOf(appended, { builtLine: line, ...flow });
      continue;
    }
    const assignment = ASSIGNMENT.exec(after)?.[0];
    const isNamedArgument = /\w\([^)]*$/.test(before.replace(/\b(?:Ok|Some|for|using|try)\(/, ''));
    if (assignment && !isNamedArgument) return worseOf(appended, traceRest(assignment));
  }
  return worseOf(appended, { origin: /^[A-Z_]+$/.test(name) ? 'constant' : 'unknown' });
}

/** The definition whose parameter list holds this line. */
function headerAbove(file: SourceFile, line: number): number | undefined {
  for (let header = line; header >= line - MOST_PARAMETER_LINES; header--) {
    if (file.definitions.has(header)) return header;
    if (!/[(,]$/.test(lineOf(file, 'bare', header - 1))) return undefined;
  }
  return undefined;
}

function parameterFlow(file: SourceFile, header: number, line: number, name: string): Flow {
  const numbers = Array.from(lineOf(file, 'bare', line).matchAll(NUMBER_PARAMETER), ([, first, last]) => first ?? last);
  if (numbers.includes(name)) return { origin: 'constant' };
  if (HANDLES.test(name)) return { origin: 'unknown' };
  const isHandler = [header - 2, header - 1, header, line].some((index) => HANDLER.test(lineOf(file, 'bare', index)));
  return { origin: isHandler ? 'request' : 'parameter', originLine: line, parameterOf: file.definitions.get(header) };
}

function wordIndex(text: string, word: string): number {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!/[\w.]/.test(text.charAt(at - 1)) && !/\w/.test(text.charAt(at + word.length))) return at;
  }
  return -1;
}

export function worseOf(a: Flow, b: Flow): Flow {
  const difference = ORIGINS.indexOf(b.origin) - ORIGINS.indexOf(a.origin);
  return difference > 0 || (difference === 0 && a.builtLine === undefined && b.builtLine !== undefined) ? b : a;
}
