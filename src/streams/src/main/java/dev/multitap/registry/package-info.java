/** Internal: the few calls to a schema registry's REST API. No Kafka. */
@NullMarked
package dev.multitap.registry;

import org.jspecify.annotations.NullMarked;
