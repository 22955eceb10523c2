// Runs the invented line-up on the "Try it" tab. Its text is in data/quiz.yaml.

function startQuiz() {
  const clues = [...document.querySelectorAll("[data-answer]")];
  const candidates = [...$("candidates").children];
  let current = 0;

  function ask() {
    clues.forEach((clue, n) => (clue.hidden = n !== current));
    for (const candidate of candidates) candidate.classList.remove("right", "wrong");
    $("quiz-verdict").textContent = "";
    $("next-clue").hidden = true;
  }

  function judge(chosen) {
    const { answer, why } = clues[current].dataset;
    const right = candidates[answer];
    for (const each of candidates) {
      each.classList.toggle("right", each === right);
      each.classList.toggle("wrong", each === chosen && each !== right);
    }
    const letter = right.firstElementChild.textContent;
    $("quiz-verdict").textContent = `${chosen === right ? "Yes" : "No"}, it is ${letter}. ${why}`;
    $("next-clue").hidden = false;
  }

  for (const each of candidates) each.addEventListener("click", () => judge(each));
  $("next-clue").addEventListener("click", () => {
    current = (current + 1) % clues.length;
    ask();
    candidates[0].focus({ preventScroll: true });
    clues[current].scrollIntoView({ block: "nearest" });
  });
  ask();
}
