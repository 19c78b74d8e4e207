/**
 * Key sequences to text and back, with no Kafka. Start at {@link dev.multitap.keypad.Dialects}.
 *
 * <p>Inside, a notation turns bytes into key presses, and a keypad's screen turns presses into
 * text.
 */
@NullMarked
package dev.multitap.keypad;

import org.jspecify.annotations.NullMarked;
