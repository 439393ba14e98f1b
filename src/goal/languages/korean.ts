import type { Language } from "./language.ts";

export const korean: Language = {
  criteria: "(?:완료|성공|수용|인수|합격|통과) ?(?:기준|조건|정의)",
  verification: "검증",
  testing: "테스트",
  headingFiller: "명령어?|방법|최종",
  constraints: "제약|금지|규칙",
  log: "진행 ?(?:상황|기록|로그)|작업 ?(?:기록|로그)|검증 결과",
  excluded: "예시|범위 밖|비목표",
  background: "목표|배경|개요|설치",
  outcome: "통과|성공|출력",
};
