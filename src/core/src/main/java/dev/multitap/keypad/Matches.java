package dev.multitap.keypad;

import java.util.List;
import java.util.Map;

/**
 * The entries of a list that a message spells.
 *
 * @param count how many there are in all, which may be none
 * @param shown the first of them, up to the dialect's {@code max-matches}. Each has its shown cells
 *     in order, under the names that the list's header gives them, or else under {@code entry}
 */
public record Matches(int count, List<Map<String, String>> shown) {}
