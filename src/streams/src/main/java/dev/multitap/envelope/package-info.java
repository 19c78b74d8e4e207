/**
 * Internal: how a value holds its keys and takes its text, be it a record's value or a file's row.
 * A {@link dev.multitap.envelope.FormatSpec} describes that, and gives the format. No Kafka.
 */
@NullMarked
package dev.multitap.envelope;

import org.jspecify.annotations.NullMarked;
