/* global addEventListener, document */

// The portal says when its session has ended. The frame's address is ours, and redirects to a new link at each load.
addEventListener("message", ({ source, origin, data }) => {
  const frame = document.getElementById("portal");
  if (source !== frame.contentWindow || origin !== frame.dataset.origin) return;
  if (data?.type === "hookwright.portal.expired") frame.contentWindow.location.replace(frame.src);
});
