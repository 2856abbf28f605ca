import { measureDifficulty } from '../../difficulty/measure';
import { judgeScope, judgeStretch } from '../../oracle/judge';
import { withoutObjects } from '../../oracle/question';
import { ORACLE_VERSION } from '../../oracle/verdict';
import { ANALYSIS_FORMAT, ANALYSIS_VERSION, type AnalysisLine, type AnalysisRequest } from './analysis-line';

export async function analyse(request: AnalysisRequest): Promise<AnalysisLine> {
  const { sessionId, question, without, generatedTo, timingError } = request;
  const rulings =
    without.length === 0
      ? await judgeStretch(question)
      : { corridor: await judgeScope(withoutObjects(question, without), 'corridor'), track: null };
  const isMeasured = rulings.track?.verdict === 'passable' && timingError !== undefined;
  return {
    format: ANALYSIS_FORMAT,
    version: ANALYSIS_VERSION,
    sessionId,
    stretch: question.stretch.id,
    oracleVersion: ORACLE_VERSION,
    ...(generatedTo !== undefined && { generatedTo }),
    without,
    player: { ...question.player },
    ...rulings,
    ...(isMeasured && { difficulty: await measureDifficulty({ question, timingError }) }),
  };
}
