/** Internal: files and records as people have them, turned into messages. No Kafka. */
@NullMarked
package dev.multitap.logs;

import org.jspecify.annotations.NullMarked;
