// Conveniences only: every page works without them.
for (const link of document.querySelectorAll("[data-back]")) {
  link.addEventListener("click", (event) => {
    if (history.length < 2) return;
    event.preventDefault();
    history.back(); // which brings back what was typed
  });
}
for (const input of document.querySelectorAll("input[data-limit]")) {
  input.addEventListener("change", () => {
    const tooLarge = [...input.files].some((file) => file.size > input.dataset.limit * 1e6);
    input.setCustomValidity(tooLarge ? input.dataset.refusal : "");
    input.reportValidity();
  });
}
for (const notice of document.querySelectorAll(".floating")) {
  setTimeout(() => notice.classList.remove("floating"), 5000);
}
if (matchMedia("(max-width: 44rem)").matches) {
  for (const extra of document.querySelectorAll("[data-wide-only]")) extra.open = false;
}
for (const text of document.querySelectorAll(".beside")) {
  const evidence = text.querySelector("mark");
  if (evidence) text.scrollTop = evidence.offsetTop - text.offsetTop - text.clientHeight / 3;
}
// A form that only downloads leaves its page in place, for a double click to ask twice.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button, .button, .downloads a")) event.preventDefault();
});
// Some browsers keep a page for Back even when told not to store it.
sessionStorage.user = document.body.dataset.user;
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  for (const field of document.getElementsByName("once")) field.value += "+"; // sent again on purpose
  if (sessionStorage.user === document.body.dataset.user) return;
  document.body.hidden = true;
  location.reload();
});
