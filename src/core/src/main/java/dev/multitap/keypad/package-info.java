/**
 * Key sequences to text and back, with no Kafka. Start at {@link dev.multitap.keypad.Dialects}.
 *
 * <p>Inside, a notation turns bytes into key presses, and a keypad's screen turns presses into
 * text. The files fall into these groups:
 *
 * <ul>
 *   <li><b>What users see</b> is the public types.
 *   <li><b>Dialect files.</b> {@code DialectFile} reads one through {@code TomlTable}. {@code
 *       DialectEntry} makes each {@code Definition}, {@code Scope} settles what its names refer to,
 *       and a {@code Catalog} holds the outcome.
 *   <li><b>The phone.</b> A {@code Keypad} has {@code Key}s, its {@code Screen} shows what they
 *       type, and {@code Shift} decides the case. {@code Encoder} goes the other way, from text to
 *       {@code Stroke}s, and {@code KeypadDrawing} draws the keys.
 *   <li><b>Exact notations.</b> Each is a {@code Notation}: {@code MultiTap} with its fast path
 *       {@code PlainTaps}, {@code KeyCount} and {@code KeyLog}. The first two share {@code
 *       GroupedLines} and {@code Gaps}.
 *   <li><b>Inference.</b> {@code Inferred} (T9 and run-together) and {@code Script} (Chinese) ask a
 *       language model, and {@code Confidence} rates its answer.
 *   <li><b>Lists and numbers.</b> {@code Lookup} finds keys in a list, and {@code Phoneword} words
 *       in a number.
 *   <li><b>Choosing the dialect.</b> {@code Auto} has each {@code Candidate} cut a message into
 *       {@code Pieces} and make {@code TidyKeys} of them, with {@code Filler} and {@code
 *       Placeholders}. A {@code Ranking} weighs the texts.
 *   <li><b>Characters and lines.</b> {@code Cursor}, {@code Lines}, {@code Characters} and {@code
 *       Names} serve all the others.
 * </ul>
 */
@NullMarked
package dev.multitap.keypad;

import org.jspecify.annotations.NullMarked;
