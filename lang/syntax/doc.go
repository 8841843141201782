// Package syntax turns the text of a Thus program into a tree, and lays text
// out in its canonical form.
//
// Parsing has three layers.
//
//   - The lexer cuts the whole file into small tokens and pairs its brackets.
//     A line end is no token, but a mark on the token after it.
//   - A participle grammar (grammar*.go) describes each kind of statement. It
//     reads the outline of a block, in which everything between a pair of
//     brackets is one token. The first word picks the grammar, so nothing
//     backtracks, and a grammar is built only when a file needs it.
//   - The grammars hand expressions, bracketed lists and blocks to a
//     precedence parser (parse_*.go), which reads the lexer's tokens directly.
//
// Only reserved words have token kinds of their own. Every other word is a
// name, and means something more only where a grammar asks for it.
//
// Parsing stops at the first error. No tree is deeper than MaxDepth, so later
// passes may recurse freely.
package syntax
