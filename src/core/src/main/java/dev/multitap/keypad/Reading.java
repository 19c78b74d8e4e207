package dev.multitap.keypad;

/**
 * One way to read an ambiguous message.
 *
 * @param text what the message would say
 * @param confidence the estimated chance, from 0 to 1, that the whole text is right
 */
public record Reading(String text, double confidence) {}
