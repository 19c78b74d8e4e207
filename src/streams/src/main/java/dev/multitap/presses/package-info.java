/**
 * Internal: single presses become messages. It knows no file and no Kafka.
 *
 * <p>An {@code EventReader} makes an {@code Event} of each envelope. The {@code Gatherer} adds it
 * to its sender's {@code Session}, which holds the events that are not finished. {@code Draft.of}
 * is the pure function from those events to messages. The session only decides when a draft is
 * finished, and then it comes out as a {@code Message}.
 */
@NullMarked
package dev.multitap.presses;

import org.jspecify.annotations.NullMarked;
