// Shows what the server pushes, and opens its table when it is tapped. It caches nothing.

self.addEventListener("push", (event) => {
  const { title, text, path } = event.data.json();
  event.waitUntil(self.registration.showNotification(title, { body: text, icon: "/static/mark.svg", data: path }));
});

self.addEventListener("notificationclick", (event) => {
  const { notification } = event;
  notification.close();
  const open = async () => {
    const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
    const there = windows.find(({ url }) => new URL(url).pathname === notification.data);
    await (there ? there.focus() : self.clients.openWindow(notification.data));
  };
  event.waitUntil(open());
});
