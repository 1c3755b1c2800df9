# The Big Five: traits colour what is felt, and move slowly, most in the young.
source: The Big Five
scenarios:
  - title: Neuroticism deepens pain and makes it last
    characters:
      - {name: Anxious, age: 35, mind: {personality: {neuroticism: 90}}}
      - {name: Steady, age: 35, mind: {personality: {neuroticism: 10}}}
    events:
      - {event: You hear footsteps following you down the dark lane., expect: {highest: {fear: Anxious}}}
      - {after: 1 year, event: The friend you waited for all day never comes., expect: {highest: {intensity: Anxious}}}
      - {after: 6 hours, expect: {highest: {intensity: Anxious}}}
  - title: Extraversion heightens pleasure
    characters:
      - {name: Outgoing, age: 35, mind: {personality: {extraversion: 90}}}
      - {name: Reserved, age: 35, mind: {personality: {extraversion: 10}}}
    events:
      - {event: You win a goose in the harvest raffle., expect: {highest: {intensity: Outgoing}}}
  - title: Agreeableness softens anger and warms trust
    characters:
      - {name: Gentle, age: 35, mind: {personality: {agreeableness: 90}}}
      - {name: Harsh, age: 35, mind: {personality: {agreeableness: 10}}}
    events:
      - {event: A man shoves past you in the queue and calls you a fool., expect: {highest: {anger: Harsh}}}
      - {after: 1 year, event: A neighbour stays up all night to help you mend your roof., expect: {highest: {intensity: Gentle}}}
  - title: Conscientiousness sharpens guilt
    characters:
      - {name: Dutiful, age: 35, mind: {personality: {conscientiousness: 90}}}
      - {name: Careless, age: 35, mind: {personality: {conscientiousness: 10}}}
    events:
      - {event: You broke your promise to visit your sick aunt., expect: {highest: {guilt: Dutiful}}}
  - title: Only strong events move a trait, and most in the young
    characters:
      - {name: Child, age: 8}
      - {name: Youth, age: 16}
      - {name: Elder, age: 60}
    events:
      - {event: It starts to drizzle on your way home., expect: {steady: [neuroticism, extraversion]}}
      - after: 1 day
        event: You wake to find the house in flames and the door jammed.
        expect: {rises: neuroticism, highest: {neuroticism: Child}, lowest: {neuroticism: Elder}}
