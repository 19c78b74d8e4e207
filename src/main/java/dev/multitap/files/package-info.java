/**
 * Internal: files as people have them, turned into messages. No Kafka.
 *
 * <p>A {@code LogReader} cuts a {@code LogFile} into rows, a {@code RowParser} has each opened by
 * its format, and an {@code Assembler} gathers those that are presses.
 */
@NullMarked
package dev.multitap.files;

import org.jspecify.annotations.NullMarked;
