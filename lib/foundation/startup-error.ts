/** A failure that trying again won't mend. Its message says what to do, and is printed without a stack. */
export class StartupError extends Error {}
