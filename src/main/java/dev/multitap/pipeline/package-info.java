/**
 * What happens to one record, the topology that does it, and the settings.
 *
 * <p>Applications use {@link dev.multitap.pipeline.MultitapTopology}, {@link
 * dev.multitap.pipeline.Settings} and {@link dev.multitap.pipeline.HeaderNames}. The types marked
 * internal are public only for Multitap's other packages.
 */
@NullMarked
package dev.multitap.pipeline;

import org.jspecify.annotations.NullMarked;
