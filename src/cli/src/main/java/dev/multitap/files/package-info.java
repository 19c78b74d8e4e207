/**
 * Internal: files as people have them, turned into messages. No Kafka.
 *
 * <p>Each step is a {@code Feed} that pulls from the one before it. A {@code TextFile} cuts a
 * {@code LogFile} into batches of lines, a {@code RowParser} makes a {@code Row} of each, and an
 * {@code Assembler} gathers those that are presses.
 */
@NullMarked
package dev.multitap.files;

import org.jspecify.annotations.NullMarked;
