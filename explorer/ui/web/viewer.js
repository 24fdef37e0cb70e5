// Mounts the viewer in Streamlit. This runs again on the same element whenever the data or the theme changes.

export default function ({ data, parentElement, setStateValue }) {
  const host = parentElement.querySelector("div");
  host.viewer ??= new Viewer(host, (message) => host.report("message", message));
  host.report = setStateValue;
  host.viewer.update(data);
  return () => host.viewer.close();
}
