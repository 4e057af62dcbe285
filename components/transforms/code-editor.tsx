"use client";

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { Annotation, Compartment } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useRef, type ReactNode } from "react";
import { useFieldControl } from "@/components/ui/field";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, class: "text-accent-ink" },
  { tag: [tags.string, tags.regexp], class: "text-success" },
  { tag: [tags.number, tags.bool, tags.null], class: "text-warning" },
  { tag: tags.comment, class: "text-muted" },
]);

const THEME = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "inherit", lineHeight: "1.25rem" },
  ".cm-content": { padding: "0.5rem 0", caretColor: "var(--color-ink)" },
  ".cm-gutters": { background: "var(--color-sunken)", color: "var(--color-muted)", borderColor: "var(--color-line)" },
});

// Tab isn't bound, so it leaves the editor as it does any field. Ctrl+] and Ctrl+[ indent.
const EXTENSIONS = [
  lineNumbers(),
  history(),
  indentOnInput(),
  bracketMatching(),
  javascript(),
  syntaxHighlighting(COLOURS),
  keymap.of([...defaultKeymap, ...historyKeymap]),
  THEME,
];

const attributes = new Compartment();
const fromProps = Annotation.define<true>();

interface CodeEditorProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function CodeEditor({ label, value, onChange }: CodeEditorProps): ReactNode {
  const { id = "", "aria-invalid": isInvalid = false, "aria-describedby": noteId = "" } = useFieldControl();
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const changed = useEffectEvent(onChange);
  const firstValue = useEffectEvent(() => value);

  useEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromProps))) changed(state.doc.toString());
    });
    const extensions = [EXTENSIONS, attributes.of([]), listener];
    const view = (editor.current = new EditorView({
      parent: parent.current as Element,
      doc: firstValue(),
      extensions,
    }));
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const given = {
      id,
      tabindex: "0",
      "aria-label": label,
      "aria-invalid": String(isInvalid),
      "aria-describedby": noteId,
    };
    editor.current?.dispatch({ effects: attributes.reconfigure(EditorView.contentAttributes.of(given)) });
  }, [id, label, isInvalid, noteId]);

  useEffect(() => {
    const view = editor.current as EditorView;
    const text = view.state.toText(value);
    if (text.eq(view.state.doc)) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations: fromProps.of(true) });
  }, [value]);

  return (
    <div
      ref={parent}
      className="h-64 overflow-hidden rounded-md border border-line-strong bg-surface font-mono text-xs shadow-xs outline-accent/25 focus-within:border-accent-ink focus-within:outline-3 has-aria-invalid:border-danger pointer-coarse:text-lg"
    />
  );
}
