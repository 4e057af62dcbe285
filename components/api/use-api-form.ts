import { useMutation } from "@tanstack/react-query";
import { useState, type SubmitEvent } from "react";
import { get, useForm, type DefaultValues, type FieldValues, type Path, type UseFormReturn } from "react-hook-form";
import { ApiError } from "./api-error";

export interface ApiForm<Values extends FieldValues> extends UseFormReturn<Values> {
  submit: (event: SubmitEvent<HTMLFormElement>) => void;
  busy: boolean;
  /** What went wrong, when it is no one field's fault. */
  failure: string | undefined;
  errorOf: (name: Path<Values>) => string | undefined;
  hasError: (...names: Path<Values>[]) => boolean;
}

/** The form's field for a path in a refusal: `events.2` belongs to `events` where that is one input. */
function fieldFor(values: FieldValues, path: string): string | undefined {
  const parts = path.split(".");
  // A number after a text field would find one of its characters.
  const isField = (): boolean =>
    get(values, parts.join(".")) !== undefined && typeof get(values, parts.slice(0, -1).join(".")) !== "string";
  while (parts.length > 0 && !isField()) parts.pop();
  return parts.join(".") || undefined;
}

/**
 * A form that the API validates. Name its fields as the API does, and each refusal appears beside its field,
 * with the first one focused and what was typed left in place.
 */
export function useApiForm<Values extends FieldValues>(
  defaultValues: Values,
  save: (values: Values, form: UseFormReturn<Values>) => Promise<unknown>,
): ApiForm<Values> {
  const form = useForm<Values>({ defaultValues: defaultValues as DefaultValues<Values> });
  const { mutateAsync, isPending } = useMutation({ mutationFn: (values: Values) => save(values, form) });
  const [failure, setFailure] = useState<string>();
  const { errors } = form.formState;

  function show(error: Error, element: HTMLFormElement): void {
    const refusals = Object.entries(error instanceof ApiError ? error.fields : {});
    const unplaced = refusals.length === 0 ? [error.message] : [];
    for (const [path, message] of refusals) {
      const field = fieldFor(form.getValues(), path);
      if (field) form.setError(field as Path<Values>, { message });
      else unplaced.push(message);
    }
    setFailure(unplaced.join(" ") || undefined);
    // After the next frame, by when any fold around the field has opened.
    requestAnimationFrame(() => setTimeout(() => focusFirstError(element)));
  }

  return {
    ...form,
    busy: isPending,
    failure,
    errorOf: (name) => form.getFieldState(name, form.formState).error?.message,
    hasError: (...names) => names.some((name) => get(errors, name) !== undefined),
    submit(event) {
      // React passes a dialog's submit on to a form that the dialog was opened from.
      event.stopPropagation();
      const element = event.currentTarget;
      form.clearErrors();
      setFailure(undefined);
      void form.handleSubmit((values) => mutateAsync(values).catch((error: Error) => show(error, element)))(event);
    },
  };
}

function focusFirstError(form: HTMLFormElement): void {
  const control = form.querySelector<HTMLElement>("[aria-invalid=true]");
  if (control) control.focus();
  else form.querySelector("[role=alert]")?.scrollIntoView({ block: "center" });
}
