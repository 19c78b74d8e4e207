/**
 * Internal: single presses become messages. It knows no file and no Kafka.
 *
 * <p>An {@code EventReader} makes an {@code Event} of each envelope. The {@code Gatherer} has a
 * {@code SessionStep}, which holds the rules, apply it to its sender's {@code Session}. That holds
 * an {@code OpenMessage}, and can be stored as bytes. What comes out is a {@code Gathered} message.
 */
@NullMarked
package dev.multitap.presses;

import org.jspecify.annotations.NullMarked;
