import { useMutation } from "@tanstack/react-query";
import { useRef, useState, type SubmitEvent } from "react";
import {
  get,
  useForm,
  useWatch,
  type DefaultValues,
  type FieldValues,
  type Path,
  type UseFormReturn,
} from "react-hook-form";
import { ApiError } from "./api-error";
import { isSame } from "./merge-values";

export interface ApiForm<Values extends FieldValues> extends UseFormReturn<Values> {
  submit: (event: SubmitEvent<HTMLFormElement>) => void;
  busy: boolean;
  /** Whether leaving now would lose input. */
  unsaved: boolean;
  /** What went wrong, when no field on screen can say it. */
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
  const { mutateAsync, isPending, isSuccess, variables } = useMutation({
    mutationFn: (values: Values) => save(values, form),
  });
  const [failure, setFailure] = useState<string>();
  // `isPending` lags, and a second Enter can come before it.
  const inFlight = useRef(false);
  const { errors, defaultValues: initial } = form.formState;
  const typed = useWatch({ control: form.control });

  function show(error: Error, element: HTMLFormElement): void {
    const refusals = new Map<string, string>();
    for (const [path, message] of Object.entries(error instanceof ApiError ? error.fields : {})) {
      const field = fieldFor(form.getValues(), path);
      if (refusals.has(field ?? path)) continue;
      refusals.set(field ?? path, message);
      if (field) form.setError(field as Path<Values>, { message });
    }
    if (refusals.size === 0) setFailure(error.message);
    afterRender(() => {
      // Any fold around a field has opened by now, so a refusal that isn't on screen has no field to stand beside.
      const alerts = [...element.querySelectorAll("[role=alert]")].map((alert) => alert.textContent);
      const hidden = [...refusals].filter(([, message]) => !alerts.some((text) => text.includes(message)));
      if (hidden.length > 0) setFailure(hidden.map(([path, message]) => `${labelOf(path)}: ${message}`).join(" "));
      afterRender(() => focusFirstError(element));
    });
  }

  return {
    ...form,
    busy: isPending,
    unsaved: !isPending && !isSame(typed, initial) && !(isSuccess && isSame(typed, variables)),
    failure,
    errorOf: (name) => form.getFieldState(name, form.formState).error?.message,
    hasError: (...names) => names.some((name) => get(errors, name) !== undefined),
    submit(event) {
      // React passes a dialog's submit on to a form that the dialog was opened from.
      event.stopPropagation();
      event.preventDefault();
      if (inFlight.current) return;
      inFlight.current = true;
      const element = event.currentTarget;
      form.clearErrors();
      setFailure(undefined);
      const send = form.handleSubmit((values) => mutateAsync(values).catch((error: Error) => show(error, element)));
      void send().finally(() => (inFlight.current = false));
    },
  };
}

function afterRender(run: () => void): void {
  requestAnimationFrame(() => setTimeout(run));
}

/** `location.headerName` reads "Location header name". */
function labelOf(path: string): string {
  const words = path.replace(/\.|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function focusFirstError(form: HTMLFormElement): void {
  const control = form.querySelector<HTMLElement>("[aria-invalid=true]");
  if (control) control.focus();
  else form.querySelector("[role=alert]")?.scrollIntoView({ block: "center" });
}
