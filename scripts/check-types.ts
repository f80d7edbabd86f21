/** Fails if index.d.ts shows `any`, a type of the native binding, or a name without a doc comment. */
import { readFileSync } from 'node:fs';
import ts from 'typescript';

const parse = (path: string): ts.SourceFile =>
  ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);

/** A declaration, or a member of a class, an interface or a named object type. */
function needsComment(node: ts.Node): node is ts.Declaration {
  const { parent } = node;
  if (ts.isSourceFile(parent)) {
    return !ts.isImportDeclaration(node) && !ts.isExportDeclaration(node) && node.kind !== ts.SyntaxKind.EndOfFileToken;
  }
  if (!ts.isClassElement(node) && !ts.isTypeElement(node)) return false;
  const isPrivate = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private;
  if (isPrivate || (node.name && ts.isPrivateIdentifier(node.name))) return false;
  return !ts.isTypeLiteralNode(parent) || ts.isTypeAliasDeclaration(parent.parent);
}

function faultOf(node: ts.Node): string | undefined {
  if (node.kind === ts.SyntaxKind.AnyKeyword) return 'shows any';
  if (ts.isIdentifier(node) && node.text === 'Native') return 'shows the native binding';
  if (ts.isImportDeclaration(node) || ts.isImportTypeNode(node)) return 'needs types that users may lack';
  const comments = ts.getLeadingCommentRanges(types.text, node.pos) ?? [];
  if (needsComment(node) && !comments.some(({ pos }) => types.text.startsWith('/**', pos))) return 'has no doc comment';
  return undefined;
}

function check(node: ts.Node): void {
  const fault = faultOf(node);
  if (fault) {
    const { line } = types.getLineAndCharacterOfPosition(node.getStart());
    console.error(`${types.fileName}:${line + 1}: ${fault}: ${types.text.split('\n')[line].trim()}`);
    process.exitCode = 1;
  }
  node.forEachChild(check);
}

const types = parse('index.d.ts');
types.forEachChild(check);
