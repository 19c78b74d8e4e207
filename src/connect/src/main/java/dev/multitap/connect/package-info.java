/** A transformation for Kafka Connect. */
@NullMarked
package dev.multitap.connect;

import org.jspecify.annotations.NullMarked;
