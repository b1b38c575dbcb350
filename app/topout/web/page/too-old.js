// A browser that cannot run main.js says so. This is ES5 and no module, so that any browser can run it.

window.addEventListener("load", function () {
  if (/\bstarted\b/.test(document.body.className)) return;
  document.body.className = "too-old";
  document.body.textContent =
    "This browser cannot show the climb. It takes Chrome 85, Safari 15 or later. If you have that, reload the page.";
});
