import { type ReactElement, useEffect, useState } from 'react';
import { Segmented } from '../components/fields';
import { refreshLibrary } from '../stores/library';
import type { ReviewModeName } from '../stores/navigation';
import { showReviewMode, useNavigation } from '../stores/navigation';
import { REVIEW_MODES } from './modes';
import { ReviewToolsSlot } from './review-tools';
import './review.css';

const MODES = Object.entries(REVIEW_MODES).map(([name, { title }]) => ({
  value: name as ReviewModeName,
  label: title,
}));

export function ReviewView(): ReactElement {
  const { key, mode } = useNavigation((state) => state.review);
  const { Chooser, View } = REVIEW_MODES[mode];
  const [slot, setSlot] = useState<HTMLElement | null>(null);

  useEffect(() => void refreshLibrary(), []);

  return (
    <div className="review">
      <div className="review-bar row">
        <Chooser />
        <Segmented label="Mode" value={mode} options={MODES} onChange={showReviewMode} />
        <div ref={setSlot} className="review-tools row grow" />
      </div>
      <div className="review-mode">
        <ReviewToolsSlot value={slot}>
          <View key={key} sessionKey={key} />
        </ReviewToolsSlot>
      </div>
    </div>
  );
}
