/** The child's side of `Child.ask`. */
export function answerParent<Message>(answer: (message: Message) => unknown): void {
  process.on("disconnect", () => process.exit());
  process.on(
    "message",
    (message) => void Promise.resolve(answer(message as Message)).then((result) => process.send?.(result)),
  );
}
