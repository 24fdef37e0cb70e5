// Mounts the viewer in Streamlit. This runs again on the same element whenever the data or the theme changes.

export default function ({ data, parentElement, setStateValue }) {
  const host = parentElement.querySelector("div");
  if (host.viewer && host.viewer.language !== data.language) {
    host.viewer.close();
    host.viewer.element.remove();
    host.viewer = null;
  }
  host.viewer ??= new Viewer(host, data, (message) => host.report("message", message));
  host.report = setStateValue;
  host.viewer.update(data);
  return () => host.viewer.close();
}
