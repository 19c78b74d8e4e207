package dev.multitap.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.ParentCommand;

/** A command of {@code multitap}, which runs once its flags and its console are set. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @SuppressWarnings("NullAway.Init")
  Console console;

  /** Returns the exit code. */
  abstract int run() throws IOException;

  @Override
  public final Integer call() throws IOException {
    console = main.console;
    return run();
  }
}
