- name: "Hard Landing: Fall"
  img: icons/svg/falling.svg
  command: await game.modules.get("hard-landing").api.fallSelected();

- name: "Hard Landing: Push"
  img: icons/svg/thrust.svg
  command: await game.modules.get("hard-landing").api.pushSelected();

- name: "Hard Landing: Hit (d20 Advanced)"
  img: icons/svg/sword.svg
  command: await game.modules.get("hard-landing").api.hitSelected();

- name: "Hard Landing: Casualties"
  img: icons/svg/heal.svg
  command: await game.modules.get("hard-landing").api.openCasualties();

- name: "Hard Landing: Next round"
  img: icons/svg/clockwork.svg
  command: await game.modules.get("hard-landing").api.nextRound();

- name: "Hard Landing: Open the demo"
  img: icons/svg/mountain.svg
  command: await game.modules.get("hard-landing").api.openDemo();

- name: "Hard Landing: Self-check"
  img: icons/svg/eye.svg
  command: await game.modules.get("hard-landing").api.selfCheck();
