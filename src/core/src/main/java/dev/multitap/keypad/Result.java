package dev.multitap.keypad;

/** What decoding or encoding gives. Bad input is a {@link Rejection}, never an exception. */
public sealed interface Result permits Text, Rejection {}
