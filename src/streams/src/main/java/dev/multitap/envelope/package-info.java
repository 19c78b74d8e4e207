/**
 * Internal: finds the keys in a record's value or a file's row, and writes their text back into it.
 * For example, {@code {"keys":"44 444"}} gains {@code "text":"HI"}. Start at {@link
 * dev.multitap.envelope.FormatSpec}, which describes the values and makes their {@code Format}.
 * Nothing here uses Kafka.
 */
@NullMarked
package dev.multitap.envelope;

import org.jspecify.annotations.NullMarked;
